---@alias hitbox.Numbers { [integer]: number }

---Bullets, in FFI arrays that the library reads in place. Those from 1 to `count` are live. As with
---any FFI array, nothing checks an index: never write past `capacity`.
---@class hitbox.Bullets
---@field count integer
---@field capacity integer
---@field x hitbox.Numbers
---@field y hitbox.Numbers
---@field tags hitbox.Numbers How a world knows each bullet again. Zero it for a new one, and move it with the bullet.
---@field angle hitbox.Numbers In degrees. Only with the option `angles`.
---@field shape hitbox.Numbers Which of the swarm's shapes or kinds, from 1. Only with `shapes`.
---@field previous_x hitbox.Numbers Only with `swept`.
---@field previous_y hitbox.Numbers
---@field package _arrays any[] Our own hold on them, whatever the game does with the fields above.
---@field package _view any
---@field package _capacity integer
local Bullets = class("Bullets")

local OPTIONS = { angles = { "angle" }, shapes = { "shape" }, swept = { "previous_x", "previous_y" } }

---@param capacity integer
---@param options? { angles?: boolean, shapes?: boolean, swept?: boolean }
---@return hitbox.Bullets
function hb.bullets(capacity, options)
    if integer(capacity) < 0 then fail("the capacity is negative") end
    local self = { count = 0, capacity = capacity, _arrays = {}, _view = new("hb_bullets") }
    local function add_array(name)
        local array = new((name == "tags" or name == "shape") and "uint32_t[?]" or "float[?]", capacity + 1)
        self[name], self._arrays[#self._arrays + 1] = array, array
        if name == "tags" then self._tags = array + 1 else self._view[name] = array + 1 end
    end
    for _, name in ipairs { "x", "y", "tags" } do add_array(name) end
    for option, wanted in pairs(options or {}) do
        if not OPTIONS[option] then fail('bullets have no option "%s"', option) end
        for _, name in ipairs(wanted and OPTIONS[option] or {}) do add_array(name) end
    end
    self._view.shape_size = self.shape and 4 or 0
    self._capacity = capacity
    return setmetatable(self, Bullets)
end

local function view_of(bullets)
    local count = integer(expect(bullets, "Bullets").count)
    if count < 0 or count > bullets._capacity then
        fail("count is %d, but the capacity is %d", count, bullets._capacity)
    end
    bullets._view.count = count
    return bullets._view
end
shared.view_of = view_of

---C counts shapes from 0, so for bullets that count from 1 a list gets a spare first item.
function shared.list_for_bullets(given)
    local list = (type(given) == "string" or given._class or given.kind) and { given } or given
    return { list[1], unpack(list) }
end

---@param x number
---@param y number
---@param angle? number
---@param shape? integer
---@return integer index
function Bullets:add(x, y, angle, shape)
    view_of(self)
    local i = self.count + 1
    if i > self._capacity then fail("there is room for only %d bullets", self._capacity) end
    self.x[i], self.y[i], self.tags[i] = number(x), number(y), 0
    if self.angle then self.angle[i] = number(angle or 0) end
    if self.shape then self.shape[i] = integer(shape or 1) end
    if self.previous_x then self.previous_x[i], self.previous_y[i] = x, y end
    self.count = i
    return i
end

---Moves the last bullet into this one's place.
---@param index integer
function Bullets:remove(index)
    view_of(self)
    if integer(index) < 1 or index > self.count then fail("there is no bullet %d", index) end
    for _, array in ipairs(self._arrays) do array[index] = array[self.count] end
    self.count = self.count - 1
end

---A swarm's latest hits: those from 1 to `count` of each list. Its next test writes over them.
---@alias hitbox.Hits { count: integer, bullets: integer[], targets: integer[], times: number[], skipped_bullets: integer }

---With `previous_x` and `previous_y`, swept bullets meet it on its way.
---@alias hitbox.Target { shape: hitbox.Shape, x: number, y: number, previous_x?: number, previous_y?: number }

---The shapes of some bullets, to test without a world. It holds no bullets itself.
---@class hitbox.Swarm: hitbox.Object
---@field hits hitbox.Hits
local Swarm = class("Swarm")
Swarm.release = release_object

local HITS_A_CALL = 2048
local ITEMS, HITS, TARGETS = new("hb_hit[?]", HITS_A_CALL), new("hb_hits"), answers_of("hb_target")

---@param shapes hitbox.Shape|hitbox.Shape[] Several need bullets that have `shapes`.
---@return hitbox.Swarm
function hb.swarm(shapes)
    local list, out = shared.list_for_bullets(shapes), new("hb_swarm *[1]")
    local structs = new("hb_shape[?]", #list)
    for i, shape in ipairs(list) do structs[i - 1] = shared.struct_of(shape) end
    check(C.hb_swarm_create(structs, #list, nil, out, ERROR))
    local hits = { count = 0, bullets = {}, targets = {}, times = {}, skipped_bullets = 0 }
    local self = own({ hits = hits }, Swarm, out, C.hb_swarm_destroy)
    for i, shape in ipairs(list) do borrow(self, i, shape.mask) end
    return self
end

---@param hits hitbox.Hits
function shared.first_hits(hits)
    fill(HITS)
    HITS.items, HITS.capacity, hits.count = ITEMS, HITS_A_CALL, 0
    return HITS
end

---Returns whether there are more.
---@param hits hitbox.Hits
function shared.take_hits(hits)
    local bullets, targets, times, before = hits.bullets, hits.targets, hits.times, hits.count
    local count = tonumber(HITS.count)
    for i = 1, count do
        local hit = ITEMS[i - 1]
        bullets[before + i], targets[before + i], times[before + i] = hit.bullet + 1, hit.target + 1, hit.time
    end
    hits.count, hits.skipped_bullets = before + count, tonumber(HITS.skipped_bullets) --[[@as integer]]
    return HITS.more
end

---@param targets hitbox.Target[]
local function write_targets(targets)
    TARGETS.grow(#targets)
    for i = 1, #targets do
        local target, struct = targets[i], TARGETS.items[i - 1]
        struct.shape, struct.moved = shared.struct_of(target.shape), target.previous_x ~= nil
        struct.at.x, struct.at.y = number(target.x), number(target.y)
        struct.previous.x, struct.previous.y = number(target.previous_x or 0), number(target.previous_y or 0)
    end
end

---Whether anything hits.
---@param bullets hitbox.Bullets
---@param targets hitbox.Target[]
---@return boolean
function Swarm:any(bullets, targets)
    write_targets(targets)
    return C.hb_swarm_any(pointer_of(self, "Swarm"), view_of(bullets), TARGETS.items, #targets, nil)
end

---Every bullet and target that hit, in order of bullet and then of target.
---@param bullets hitbox.Bullets
---@param targets hitbox.Target[]
---@param first_hit_only? boolean
function Swarm:test(bullets, targets, first_hit_only)
    write_targets(targets)
    local hits = shared.first_hits(self.hits)
    repeat
        local view = view_of(bullets)
        view.first_hit_only = first_hit_only or false
        local status = C.hb_swarm_test(pointer_of(self, "Swarm"), view, TARGETS.items, #targets, hits, ERROR)
        view.first_hit_only = false
        check(status)
    until not shared.take_hits(self.hits)
    return self.hits
end
