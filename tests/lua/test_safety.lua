-- Mistakes raise, the collector frees all and nothing early, and hot calls are compiled.
local hb, unit = require "hitbox", require "luaunit"
local tests = {}

local RULES = { { a = "body", b = "body" } }
local function make_table()
    return hb.table { dot = { { role = "body", shape = hb.pixels(hb.mask { "###", "###" }) } } }
end

function tests.test_mistakes_raise()
    local world, box = hb.world(make_table(), RULES), hb.box(0, 0, 1, 1)
    local actor, gone, mask, overfull = world:add("dot"), world:add("dot"), hb.mask { "#" }, hb.bullets(1)
    local shape = hb.pixels(mask)
    gone:remove()
    mask:release()
    overfull.count = 9
    for message, mistake in pairs {
        ["expected a number"] = function() hb.box("0", 0, 1, 1) end,
        ["expected a Shape"] = function() hb.overlap({}, 0, 0, box, 0, 0) end,
        ["expected a Table"] = function() hb.world(box) end,
        ["nan"] = function() actor:set_position(0 / 0, 0) end,
        ["whole number"] = function() actor:set_frame(1.5) end,
        ["sweeps"] = function() world:add("dot", 0, 0, { sweeps = true }) end,
        ['"ship"'] = function() world:add("ship") end,
        ["another world"] = function() actor:attach(hb.world(make_table()):add("dot")) end,
        ["removed"] = function() gone:position() end,
        ["not a hitbox table"] = function() hb.load_table(make_table():save():reverse()) end,
        ["has been released"] = function() shape:bounds() end,
        ["capacity is 1"] = function() hb.swarm(box):test(overfull, {}) end,
        ["negative radius"] = function() hb.circle(0, 0, -1) end,
    } do
        unit.assertErrorMsgContains(message, mistake)
    end
    unit.assertErrorMsgContains("test_safety.lua:", function() actor:teleport(0, "0") end)
end

function tests.test_an_old_event_is_refused()
    local world = hb.world(make_table(), RULES)
    local actor = world:add("dot")
    world:add("dot")
    local event = world:step()[1]
    actor:remove()
    world:step()
    world:step()
    unit.assertErrorMsgContains("next step", function() return event.time end)
    world:release()
    for _, use in ipairs { function() return event.a.part end, function() event:push() end } do
        unit.assertErrorMsgContains("has been released", use)
    end
end

function tests.test_what_is_borrowed_outlives_its_object()
    local world, swarm = hb.world(make_table(), RULES), hb.swarm(hb.pixels(hb.mask { "#" }))
    local bullets = hb.bullets(1)
    world:set_table(make_table())
    world.table:release()
    bullets:add(0, 0)
    world:add_swarm("dot", hb.bullets(4)).bullets:add(0, 0)
    for _ = 1, 3 do
        collectgarbage()
        for _ = 1, 100 do hb.mask { ".", "." } end
    end
    world:add("dot")
    unit.assertEquals({ #world:step(), swarm:test(bullets, { { shape = hb.box(0, 0, 1, 1), x = 0, y = 0 } }).count }, { 1, 1 })
end

local function resident_pages() return tonumber(assert(io.open("/proc/self/statm")):read("*a"):match(" (%d+)")) end

function tests.test_a_million_cycles_leak_nothing()
    local kinds = make_table()
    local world, rows = hb.world(kinds, RULES), { "#" }
    local function cycle(count)
        for i = 1, count do
            hb.mask(rows)
            world:add("dot"):remove()
            if i % 16 == 0 then world:step() end
            if i % 100 == 0 then hb.world(kinds, RULES):add("dot") end
            if i % 1000 == 0 then collectgarbage() end
        end
    end
    cycle(20000)
    local before = resident_pages()
    cycle(1000000)
    unit.assertTrue(resident_pages() - before < 1000)
end

function tests.test_hot_calls_are_compiled()
    local box = hb.box(0, 0, 3, 2)
    local floor = { x = 0, y = 9, parts = { { role = "solid", shape = box } } }
    local map = hb.tile_map { cell_width = 8, cell_height = 8, entities = { floor } }
    local world, bullets, swarm = hb.world(make_table(), RULES, map), hb.bullets(1), hb.swarm(box)
    local actor, targets = world:add("dot"), { { shape = box, x = 0, y = 0 } }
    local actors, places = { world:add("dot") }, { 0 }
    bullets:add(0, 0)
    world:add_swarm("dot", bullets)
    local not_compiled, reasons = {}, require "jit.vmdef".traceerr
    jit.attach(function(what, _, func, _, code, detail)
        local reason = what == "abort" and type(code) == "number" and reasons[code] or ""
        if reason:find("NYI") and not reason:find("return to lower frame") then
            not_compiled[reason .. " " .. tostring(detail) .. " " .. require "jit.util".funcinfo(func).loc] = true
        end
    end, "trace")
    for _, call in ipairs {
        function(i) hb.overlap(box, 0, 0, box, i % 5, 0) end,
        function(i) hb.sweep(box, -9, 0, i % 5, 0, box, 0, 0) end,
        function(i) actor:set_position(i % 3, 0) end,
        function(i) actor:set_pose(i) end,
        function() actor:set_frame(1) end,
        function() actor:walk("body", 0, 1) end,
        function() world:set_positions(actors, places, places) end,
        function() for _, event in ipairs(world:step()) do assert(event.time + event.a.part + event:point()) end end,
        function() world:ray(-9, 1, 9, 1) end,
        function() world:overlap(box, 0, 0) end,
        function() map:walk(box, 0, 0, 0, 20) end,
        function() swarm:test(bullets, targets) end,
    } do
        jit.flush()
        for i = 1, 1000 do call(i) end
    end
    unit.assertEquals(not_compiled, {})
end

os.exit(unit.LuaUnit.new():runSuiteByInstances { { "safety", tests } })
