-- Each class, with answers that can be worked out on paper, and the scene that C has recorded.
local hb, unit = require "hitbox", require "luaunit"
local same = unit.assertEquals
local tests = {}

local function square(role, side) return { role = role, shape = hb.box(0, 0, side or 8, side or 8) } end

local function level()
    return hb.tile_map {
        cell_width = 16, cell_height = 16, data = { music = "cave" },
        tiles = { { parts = { square("solid", 16) }, class_name = "ice" } },
        layers = { { name = "ground", cells = { { 0, 0, 0, 0 }, { 1, 1, 1, 1 } } } },
        entities = { { name = "coin", x = 40, y = 0, parts = { square("prize") }, data = { worth = 5 }, points = { 1, 2 } } },
    }
end

function tests.test_shapes()
    local box = hb.box(0, 0, 10, 10)
    same({ hb.overlap(box, 0, 0, box, 9, 0), hb.overlap(box, 0, 0, box, 10, 0) }, { true, false })
    same((hb.penetrate(box, 0, 0, box, 9, 0)), -1)
    same({ hb.sweep(box, 0, 0, 20, 0, box, 20, 0) }, { 0.5, 20, 5, -1, 0 })
    same({ hb.ray(-10, 5, 10, 5, box, 0, 0) ~= nil, hb.box_inclusive(0, 0, 1, 1):bounds() }, { true, 0, 0, 2, 2 })
    same({ box:posed { angle = 90 }:bounds() }, { -10, 0, 0, 10 })
    same({ hb.polygon { 0, 0, 4, 0, 0, 4 }:bounds() }, { 0, 0, 4, 4 })
    same(hb.overlap(hb.arc { radius = 20, spread = 90 }[1], 0, 0, hb.point(0, 0), 15, 0), true)
end

function tests.test_masks()
    local mask = hb.mask { "#..", "###" }
    same({ mask:overlap(mask, 1, -1), mask:overlap(mask, 1, 1), mask:overlap_area(mask, 1, 0) }, { false, true, 2 })
    same({ mask:overlap_first(mask, 1, 0) }, { 1, 1 })
    same({ mask:posed { flip_x = true }:get(2, 0), mask:grown(1).width, mask:shrunk(1):area() }, { true, 5, 0 })
    same(hb.mask({ "#..", "###" }, { region = { 1, 0, 2, 2 } }):area(), 2)
    same({ hb.pair_table(mask, mask):overlap(1, 1), hb.pair_table(mask, mask):sweep(13, 0, -7, 0) }, { true, 0.5 })
    same({ hb.mask { "...", ".#." }:bounds() }, { 1, 1, 2, 2 })
end

function tests.test_a_table_keeps_its_labels()
    local fist = { role = "hit", shape = hb.pixels(hb.mask { "##" }), name = "fist", data = { damage = 30, low = false } }
    local frames = { { parts = {}, ms = 50 }, { parts = { fist }, ms = 50 } }
    local kinds = hb.load_table(hb.table { ryo = { frames = frames, clips = { jab = { frames = { 1, 2 } } } } }:save())
    same({ kinds.kinds, kinds:kind("ryo").frames[2].parts[1].data }, { { "ryo" }, fist.data })
    same({ kinds:play("ryo", "jab", 6) }, { 2, 2, true })
    same(kinds:clip_frame("ryo", "jab", 49), 1)
    same(hb.table { ryo = kinds:kind("ryo") }:save(), kinds:save())
end

function tests.test_a_swarm_lists_more_hits_than_one_call_holds()
    local bullets = hb.bullets(5000, { shapes = true })
    for i = 1, 5000 do bullets:add((i - 1) / 1000, 1, 0, i == 5000 and 2 or 1) end
    local swarm = hb.swarm { hb.point(0, 0), hb.circle(0, 0, 2) }
    local hits = swarm:test(bullets, { { shape = hb.box(0, 0, 4, 4), x = 0, y = 0 } })
    same({ hits.count, hits.bullets[1], hits.bullets[4001], hits.targets[1] }, { 4001, 1, 5000, 1 })
    same(swarm:any(bullets, { { shape = hb.box(0, 0, 4, 4), x = 9, y = 0 } }), false)
    bullets.y[5000] = 20
    bullets:remove(7)
    same({ level():test_bullets(swarm, bullets).count, hits.bullets[1] }, { 1, 7 })
end

function tests.test_maps()
    local map, dot = hb.load_tile_map(level():save()), hb.point()
    same({ map:bounds() }, { 0, 0, 64, 32 })
    local x, y, walked = map:walk(hb.box(0, 0, 8, 8), 0, 0, 2, 20)
    same({ x, y, walked.floor.part.label.class_name, walked.wall }, { 2, 8, "ice", false })
    same({ map:overlap(dot, 41, 1, { "prize" })[1].entity.data, map.data }, { { worth = 5 }, { music = "cave" } })
    same({ select(2, map:shape_of(walked.floor.part)) }, { 0, 16 })
    same({ map:roles(), map.entities[1].points }, { { "solid", "prize" }, { 1, 2 } })
    map:enable(map.entities[1], false)
    same({ map:overlap(dot, 41, 1), { map:normal(30, 16) } }, { {}, { 0, -1 } })
    map:carve(hb.box(0, 0, 4, 4), 20, 16)
    same(map:ray(22, 0, 22, 40).y, 20)
    map:set(1, 1, 0)
    same({ map:get(1, 1), #map:sweep_all(dot, 0, 20, 60, 20) }, { 0, 3 })
end

function tests.test_worlds()
    local muzzle = { role = "point", name = "muzzle", shape = hb.point(9, 2) }
    local rules = { { a = "body", b = "prize", each = true }, { a = "body", b = "body", horizontal_push = true } }
    local world = hb.world(hb.table { hero = { square("body"), muzzle }, lift = { square("solid") } }, rules, level())
    local hero, twin = world:add("hero", 36, 0), world:add("hero", 30, 0)
    local bump, pickup = unpack(world:step())
    same({ bump.rule == rules[2], bump.a.actor == hero, bump:push() }, { true, true, 2, 0 })
    same({ pickup.b.actor.is_map, pickup.b:info().entity.name }, { true, "coin" })
    same({ world:ray(0, 4, 99, 4, { first = true })[1].actor == twin, world:nearest(99, 0)[1].actor == hero }, { true, true })
    same(world:separate("body")[1].x, 37)
    world:set_positions({ twin, hero }, { 29, 37 }, { 1, 2 })
    same({ (select(2, twin:position())), hero:position() }, { 1, 37, 2 })
    hero:teleport(37, 0)

    local saved = world:snapshot()
    twin:attach(hero, -20, 0)
    hero:set { pose = { flip_x = true } }
    same({ twin:parent() == hero, (twin:point()), (hero:point("muzzle")) }, { true, 57, 28 })
    world:restore(saved)
    same({ twin:parent() == nil, (twin:position()), #world:actors(), hero:get().frame }, { true, 29, 2, 1 })

    local lift = world:add("lift", 29, -20)
    twin:teleport(29, -40)
    same(select(3, twin:walk("body", 0, 30)).floor.actor == lift, true)
    same(lift:carry("body", 0, -5)[1].y, -33)
    twin:set_parts { square("body", 2) }
    twin:set_stretch(3, 1)
    same({ world:parts(0, -40, 99, -31)[1].shape:bounds() }, { 0, 0, 6, 2 })
end

function tests.test_an_actor_added_among_the_events_does_not_take_the_place_of_one_that_ended()
    local world = hb.world(hb.table { dot = { square("body") } }, { { a = "body", b = "body" } })
    local old = world:add("dot")
    world:add("dot")
    world:step()
    old:remove()
    local ended = world:step()[1]
    local fresh = world:add("dot")
    same({ fresh.slot, ended.type, ended.a.actor == old }, { old.slot, "end", true })
    same(world:step()[1].a.actor == fresh, true)
end

function tests.test_bullets_meet_bullets()
    local world = hb.world(hb.table { shot = { square("hit") } }, { { a = "hit", b = "hit" } })
    local ours = world:add_swarm("shot", hb.bullets(1), { meets_bullets = true, user = 7 })
    local theirs = world:add_swarm("shot", hb.bullets(2))
    ours.bullets:add(0, 0)
    theirs.bullets:add(99, 0)
    theirs.bullets:add(4, 0)
    local a, b = world:step()[1].a, world:step()[1].b
    same({ a.swarm == ours, a.user, a.bullet, b.swarm == theirs, b.bullet }, { true, 7, 1, true, 2 })
end

local function recorded(name) return assert(io.open(os.getenv("RECORDED") .. "/" .. name, "rb")):read("*a") end

function tests.test_the_recorded_scene_plays_as_in_c()
    local rules = { { a = "body", b = "body" }, { a = "body", b = "solid", no_stay = true } }
    local world = hb.world(hb.load_table(recorded "table"), rules, hb.load_tile_map(recorded "map"))
    local bullets, actors, printed, actions = hb.bullets(64, { angles = true }), {}, {}, {}
    world:add_swarm("bullet", bullets)
    function actions.add(x, y, sweep) actors[#actors + 1] = world:add("ship", x, y, { sweep = sweep == 1 }) end
    function actions.move(i, x, y) actors[i + 1]:set_position(x, y) end
    function actions.pose(i, angle, flip) actors[i + 1]:set_pose(angle, flip == 1) end
    function actions.walk(i, dx, dy) actors[i + 1]:walk("feet", dx, dy) end
    function actions.carve(x, y) world.map:carve(hb.circle(0, 0, 9), x, y) end
    function actions.bullet(i, x, y, angle)
        bullets.x[i + 1], bullets.y[i + 1], bullets.angle[i + 1] = x, y, angle
        bullets.count = math.max(bullets.count, i + 1)
    end
    local function side(it) return (it.actor and it.actor.slot or -1) .. " " .. (it.bullet or 0) - 1 end
    function actions.step()
        for _, event in ipairs(world:step()) do
            local rule = event.rule == rules[1] and 0 or 1
            printed[#printed + 1] = table.concat({ event.type, rule, side(event.a), side(event.b) }, " ")
        end
        printed[#printed + 1] = world:hash()
    end
    for action, rest in recorded("scene"):gmatch("(%a+)([^\n]*)") do
        local numbers = {}
        for word in rest:gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
        actions[action](unpack(numbers))
    end
    same(world:snapshot() == recorded "end", true)
    world:restore(recorded "middle")
    same(table.concat(printed, "\n") .. "\n" .. world:hash() .. "\n", recorded "printed")
end

os.exit(unit.LuaUnit.new():runSuiteByInstances { { "library", tests } })
