---An actor, a bullet or the map, as one side of an event.
---@class hitbox.Side
---@field actor hitbox.Actor? Nil for a bullet. In an "end" it may have been removed.
---@field user number The actor's or the swarm's.
---@field part integer Which part of the frame touched.
---@field bullet integer? Nil for an actor, and for a bullet that has gone.
---@field swarm hitbox.WorldSwarm? A bullet's.
local Side = {}

---One contact in one step. The next step writes over it.
---@class hitbox.Event
---@field type "begin"|"stay"|"end"
---@field rule hitbox.Rule The table that the world was given.
---@field a hitbox.Side The side with the rule's first role.
---@field b hitbox.Side
---@field time number When a sweep first touches, from 0 to 1.
local Event = {}

---@alias hitbox.WorldSwarm { bullets: hitbox.Bullets }
---@alias hitbox.BulletType { kind: string, frame?: integer, pose?: hitbox.Pose }

---Who hit whom, step by step.
---@class hitbox.World: hitbox.Object
---@field table hitbox.Table
---@field map hitbox.TileMap?
---@field rules hitbox.Rule[]
---@field package _swarms any[] By their numbers in C, from 1.
---@field package _events hitbox.Event[] The last step's.
---@field package _spare_events hitbox.Event[]
---@field package _stepped any
---@field package _event_count any
---@field package _actors hitbox.Actor[] By slot.
---@field package _generations integer[] Theirs.
---@field package _former hitbox.Actor[] Each slot's last but one, of which an event may still speak.
local World = class("World")
shared.World = World

local TYPES = { "begin", "stay", "end" }
local INTS = ffi.typeof("const int32_t *") -- An enum is slow to read, and `type` comes first.
local NO_BULLET = 0xffffffff
local OPTIONS, HANDLE, INFO = new("hb_actor_options"), new("hb_actor[1]"), new("hb_side_info")
local MOVING, NUDGES = new("hb_move_options"), new("hb_nudges")
local FOUND, HANDLES, NEIGHBOURS = shared.found, answers_of("hb_actor"), answers_of("hb_neighbour")
local actor_at, filter_in = shared.actor_at, shared.filter_in

local RULE_KEYS = {}
function RULE_KEYS.yields_to(others, rules)
    local bits = new("uint64_t")
    for _, other in ipairs(others) do
        local place = 1
        while rules[place] and rules[place] ~= other do place = place + 1 end
        if not rules[place] then fail("yields_to must list the world's own rules") end
        bits = bit.bor(bits, bit.lshift(new("uint64_t", 1), place - 1))
    end
    return bits
end

---@param kinds hitbox.Table
---@param rules? hitbox.Rule[]
---@param map? hitbox.TileMap
---@return hitbox.World
function hb.world(kinds, rules, map)
    rules = { unpack(rules or {}) }
    local structs, options, out = new("hb_rule[?]", #rules), new("hb_world_options"), new("hb_world *[1]")
    for i, rule in ipairs(rules) do structs[i - 1] = fill(new("hb_rule"), rule, RULE_KEYS, rules) end
    options.map = map and pointer_of(map, "TileMap")
    check(C.hb_world_create(pointer_of(kinds, "Table"), structs, #rules, options, out, ERROR))
    local self = { table = kinds, map = map, rules = rules, _actors = {}, _generations = {}, _former = {}, _swarms = {} }
    self._stepped, self._events, self._spare_events, self._event_count = new("hb_events"), {}, {}, 0
    own(self, World, out, C.hb_world_destroy)
    borrow(self, "table", kinds)
    borrow(self, "map", map)
    return self
end

---Frees it now, and not whenever the collector does.
function World:release()
    self._event_count = 0
    release_object(self)
end

---Retunes boxes in a running game.
---@param kinds hitbox.Table
function World:set_table(kinds)
    check(C.hb_world_set_table(pointer_of(self, "World"), pointer_of(kinds, "Table"), ERROR))
    borrow(self, "table", kinds)
    self.table = kinds
end

---@param map? hitbox.TileMap
function World:set_map(map)
    check(C.hb_world_set_map(pointer_of(self, "World"), map and pointer_of(map, "TileMap"), ERROR))
    borrow(self, "map", map)
    self.map = map
end

---@param kind string
---@param x? number
---@param y? number
---@param options? hitbox.ActorOptions
---@return hitbox.Actor
function World:add(kind, x, y, options)
    fill(OPTIONS, options, shared.actor_keys)
    OPTIONS.kind, OPTIONS.at.x, OPTIONS.at.y = text(kind), number(x or 0), number(y or 0)
    check(C.hb_actor_create(pointer_of(self, "World"), OPTIONS, HANDLE, ERROR))
    return actor_at(self, HANDLE)
end

---In order of slot.
---@return hitbox.Actor[]
function World:actors()
    local total
    repeat
        total = tonumber(C.hb_world_actors(pointer_of(self, "World"), HANDLES.items, HANDLES.capacity))
    until not HANDLES.grow(total)
    local list = {}
    for i = 1, total do list[i] = actor_at(self, HANDLES.items + (i - 1)) end
    return list
end

---Moves all of these, or none.
---@param actors hitbox.Actor[]
---@param x hitbox.Numbers
---@param y hitbox.Numbers
function World:set_positions(actors, x, y) shared.set_positions(self, actors, x, y) end

---Has these bullets meet the actors under the rules. Each step reads them afresh.
---@param kinds string|(string|hitbox.BulletType)[] Several need bullets that have `shapes`.
---@param bullets hitbox.Bullets
---@param options? hitbox.WorldSwarmOptions
---@return hitbox.WorldSwarm
function World:add_swarm(kinds, bullets, options)
    shared.view_of(bullets)
    local list, out = shared.list_for_bullets(kinds), new("int[1]")
    local how, types = fill(new("hb_world_swarm_options"), options), new("hb_bullet_type[?]", #list)
    for i, kind in ipairs(list) do
        types[i - 1] = fill(new("hb_bullet_type"), type(kind) == "string" and { kind = kind } or kind, shared.actor_keys)
    end
    kept = { list, types }
    how.types, how.type_count = types, #list
    check(C.hb_world_add_swarm(pointer_of(self, "World"), how, out, ERROR))
    kept = {}
    self._swarms[out[0] + 1] = { bullets = bullets, _number = out[0], _active = true }
    return self._swarms[out[0] + 1]
end

---Its contacts end in the next step.
---@param swarm any
function World:remove_swarm(swarm)
    if self._swarms[swarm._number + 1] ~= swarm then fail("the swarm is not in this world") end
    check(C.hb_world_remove_swarm(pointer_of(self, "World"), swarm._number, ERROR))
    swarm._active = false
end

---The world's pointer, once it has been told where the bullets now are.
function shared.with_bullets(self)
    local world = pointer_of(self, "World")
    for i = 1, #self._swarms do
        local swarm = self._swarms[i]
        -- One that has been removed is refused, unless a restore has brought it back.
        local status = C.hb_world_set_bullets(world, i - 1, shared.view_of(swarm.bullets), swarm.bullets._tags, ERROR)
        if swarm._active then check(status) end
    end
    return world
end

-- An event is only its world, [1], and its number there, [2]: all else is read from C when it is asked
-- for. A side also has its name, [3]. It is made then too, which compiled code does without garbage.

---@return any
local function struct_of(self)
    local world = self[1]
    if self[2] >= world._event_count then
        pointer_of(world, "World")
        fail("an event lasts only until the world's next step")
    end
    return world._stepped.items + self[2]
end

local function side_struct_of(side) return struct_of(side)[side[3]] end

local function metatable_of(methods, getters)
    return { __index = function(self, key)
        local get = getters[key]
        if get then return get(self) end
        return methods[key]
    end }
end

local SIDE = metatable_of(Side, {
    actor = function(self) return actor_at(self[1], side_struct_of(self)) end,
    user = function(self) return tonumber(side_struct_of(self).user) end,
    part = function(self) return side_struct_of(self).part + 1 end,
    bullet = function(self)
        local bullet = side_struct_of(self).bullet
        return bullet ~= NO_BULLET and bullet + 1 or nil
    end,
    swarm = function(self)
        local event = struct_of(self)
        if self.actor then return nil end
        return self[1]._swarms[((self[3] == "a" or event.a.actor ~= 0) and event.swarm or event.swarm_b) + 1]
    end,
})
local EVENT = metatable_of(Event, {
    type = function(self) return TYPES[ffi.cast(INTS, struct_of(self))[0]] end,
    rule = function(self) return self[1].rules[struct_of(self).rule + 1] end,
    a = function(self) return setmetatable({ self[1], self[2], "a" }, SIDE) end,
    b = function(self) return setmetatable({ self[1], self[2], "b" }, SIDE) end,
    time = function(self) return struct_of(self).time end,
})

---Where they touch, if the rule asks.
---@return number x, number y
function Event:point()
    local point = struct_of(self).point
    return point.x, point.y
end

---Out of b and toward a, if the rule asks.
---@return number x, number y
function Event:normal()
    local normal = struct_of(self).normal
    return normal.x, normal.y
end

---The shortest move of a that parts them, if the rule asks.
---@return number x, number y
function Event:push()
    local push = struct_of(self).push
    return push.x, push.y
end

---With the map, the cell that is touched.
---@return integer x, integer y, integer layer
function Event:cell()
    local it = struct_of(self)
    return it.cell_x, it.cell_y, it.layer + 1
end

---The part's name and data, or those of the map's entity or tile. Nil in an "end".
---@return { name: string, data: hitbox.Data, kind?: string, frame?: integer, number_in_role: integer, entity?: hitbox.Entity }?
function Side:info()
    local world = self[1]
    if not C.hb_world_get_side(pointer_of(world, "World"), struct_of(self), side_struct_of(self), INFO) then return nil end
    return {
        name = ffi.string(INFO.name), data = read_data(INFO.data), number_in_role = INFO.number_in_role + 1,
        kind = world.table.kinds[INFO.kind + 1], frame = INFO.frame >= 0 and INFO.frame + 1 or nil,
        entity = world.map and world.map.entities[INFO.entity + 1],
    }
end

---Finds this step's contacts, in an order that is the same on every machine.
---@return hitbox.Event[]
function World:step()
    local status = C.hb_world_step(shared.with_bullets(self), self._stepped, ERROR)
    local events, spare, count = self._events, self._spare_events, tonumber(self._stepped.count)
    for i = #spare + 1, count do spare[i] = setmetatable({ self, i - 1 }, EVENT) end
    for i = #events, count + 1, -1 do events[i] = nil end
    for i = 1, count do events[i] = spare[i] end
    self._event_count = count
    check(status)
    return events
end

---What a shape overlaps.
---@param shape hitbox.Shape
---@param x number
---@param y number
---@param filter? hitbox.Filter
---@return hitbox.Found[]
function World:overlap(shape, x, y, filter)
    repeat
        check(C.hb_world_overlap_xy(pointer_of(self, "World"), shared.struct_of(shape), number(x), number(y),
            filter_in(self, filter), FOUND.items, FOUND.capacity, SIZE, ERROR))
    until not FOUND.grow(tonumber(SIZE[0]))
    return shared.read_found(self)
end

---What a shape hits on its way, in order of time.
---@param shape hitbox.Shape
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param filter? hitbox.Filter
---@return hitbox.Found[]
function World:sweep(shape, x0, y0, x1, y1, filter)
    repeat
        check(C.hb_world_sweep_xy(pointer_of(self, "World"), shared.struct_of(shape), number(x0), number(y0),
            number(x1), number(y1), filter_in(self, filter), FOUND.items, FOUND.capacity, SIZE, ERROR))
    until not FOUND.grow(tonumber(SIZE[0]))
    return shared.read_found(self)
end

---What a ray hits, in order of time. The filter's `first` stops it at one.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param filter? hitbox.Filter
---@return hitbox.Found[]
function World:ray(x0, y0, x1, y1, filter) return self:sweep(shared.ray, x0, y0, x1, y1, filter) end

---The actors whose positions are nearest to a point, nearest first.
---@param x number
---@param y number
---@param count? integer The default is 1.
---@param range? number
---@param filter? hitbox.Filter
---@return { actor: hitbox.Actor, x: number, y: number, distance: number }[]
function World:nearest(x, y, count, range, filter)
    count = math.max(integer(count or 1), 0)
    NEIGHBOURS.grow(count)
    check(C.hb_world_nearest(pointer_of(self, "World"), number(x), number(y), number(range or math.huge),
        filter_in(self, filter), NEIGHBOURS.items, count, SIZE, ERROR))
    local list = {}
    for i = 1, tonumber(SIZE[0]) do
        local it = NEIGHBOURS.items[i - 1]
        list[i] = { actor = actor_at(self, it), x = it.at.x, y = it.at.y, distance = it.distance }
    end
    return list
end

---Pushes apart the actors whose parts of a role overlap, and not into walls. Lists those that moved.
---@param role string
---@param max_distance? number The furthest that one moves.
---@param options? hitbox.MoveOptions
---@param solid? hitbox.Filter
---@return { actor: hitbox.Actor, x: number, y: number }[]
function World:separate(role, max_distance, options, solid)
    check(C.hb_world_separate(pointer_of(self, "World"), shared.role_in(self, role), number(max_distance or math.huge),
        solid and filter_in(self, solid), options and fill(MOVING, options), NUDGES, ERROR))
    local list = {}
    for i = 1, tonumber(NUDGES.count) do
        local it = NUDGES.items[i - 1]
        list[i] = { actor = actor_at(self, it), x = it.at.x, y = it.at.y }
    end
    return list
end

---Whether any part of one role overlaps one of another, with no rule.
---@param a string
---@param b string
---@return boolean
function World:roles_touch(a, b) return C.hb_world_roles_touch(pointer_of(self, "World"), text(a), text(b)) end

---The same bytes on every machine, and in every language. Save the bullets beside it.
function World:snapshot() return saved(C.hb_world_snapshot, self, "World") end

---@param snapshot string
function World:restore(snapshot)
    check(C.hb_world_restore(pointer_of(self, "World"), text(snapshot), #snapshot, ERROR))
end

---Of all that a snapshot holds, as 16 hexadecimal digits.
---@return string
function World:hash() return bit.tohex(C.hb_world_hash(pointer_of(self, "World")), 16) end
