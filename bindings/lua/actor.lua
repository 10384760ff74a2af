---One thing in a world. Using it once it has been removed is an error.
---@class hitbox.Actor
---@field data any The game's own, such as its sprite. Unlike `user`, snapshots do not hold it.
---@field world hitbox.World
---@field slot integer Small, and used again after the actor is removed.
---@field is_map boolean It stands for the world's map.
---@field package _handle any
local Actor = class("Actor")
Actor.is_map = false

local WORDS = ffi.typeof("const int32_t *")
local POSE, POINT = new("hb_pose"), new("hb_vec2")
local HANDLES, XS, YS = answers_of("hb_actor"), answers_of("float"), answers_of("float")
local HANDLE, OPTIONS, FILTER = new("hb_actor[1]"), new("hb_actor_options"), new("hb_filter")
local MOVING, WALKED, PASSENGERS = new("hb_move_options"), new("hb_walked"), new("hb_passengers")
local FOUND, PARTS = answers_of("hb_found"), answers_of("hb_part")

local function meet_actor(world, slot, generation)
    if generation == 0 then return nil end
    -- A number, where that is exact, is quicker to reach than a boxed integer.
    local handle = generation * 0x100000000LL + slot
    if generation > 0 and generation < 2 ^ 21 then handle = tonumber(handle) end
    local actor = world._former[slot]
    if not actor or actor._handle ~= handle then
        -- With `data` that makes four fields, and a fifth would double the size of each.
        actor = setmetatable({ world = world, slot = slot, _handle = handle }, Actor)
        if slot == C.HB_MAX_ACTORS then actor.is_map = true end
    end
    world._former[slot], world._actors[slot], world._generations[slot] = world._actors[slot], actor, generation
    return actor
end

---The actor whose handle is the first field of a struct. The same one gives the same object.
---@return hitbox.Actor?
local function actor_at(world, struct)
    local words = ffi.cast(WORDS, struct) --[[@as any]]
    local slot, generation = words[0], words[1]
    if world._generations[slot] == generation then return world._actors[slot] end
    return meet_actor(world, slot, generation)
end
shared.actor_at = actor_at

---@param actor hitbox.Actor
local function handle_of(actor) return type(actor) == "table" and actor._handle or expect(actor, "Actor") end

---@param self hitbox.Actor
local function enter(self)
    local handle = handle_of(self)
    return pointer_of(self.world, "World"), handle
end

local function handle_in(actor, world)
    local handle = handle_of(actor)
    if actor.world ~= world then fail("the actor is in another world") end
    return handle
end

function shared.set_positions(world, actors, x, y)
    local count = #actors
    HANDLES.grow(count)
    XS.grow(count)
    YS.grow(count)
    local handles, xs, ys = HANDLES.items, XS.items, YS.items
    for i = 1, count do handles[i - 1], xs[i - 1], ys[i - 1] = handle_in(actors[i], world), number(x[i]), number(y[i]) end
    check(C.hb_actor_set_positions(pointer_of(world, "World"), handles, xs, ys, 0, count, ERROR))
end

local function refuse_any()
    fail('"any" lists nothing: use "first"')
end

---@param filter? hitbox.Filter
local function filter_in(world, filter)
    fill(FILTER)
    if filter == nil then return FILTER end
    for key, value in pairs(filter) do
        if key == "roles" then
            if #value > C.HB_MAX_FILTER_ROLES then fail("a filter names at most %d roles", C.HB_MAX_FILTER_ROLES) end
            for i = 1, #value do FILTER.roles[i - 1] = text(value[i]) end
        elseif key == "any" then
            refuse_any()
        else
            FILTER[key] = key == "ignore" and handle_in(value, world) or value
        end
    end
    return FILTER
end
shared.filter_in = filter_in

---@param role string
local function role_in(world, role)
    local found = C.hb_table_find_role(C.hb_world_table(pointer_of(world, "World")), text(role))
    if found < 0 then fail('the table has no role "%s"', role) end
    return found
end
shared.role_in = role_in

shared.actor_keys = { frame = function(frame) return integer(frame) - 1 end, team = integer }
function shared.actor_keys.pose(pose) return fill(POSE, pose) end

---An actor and role that a question found. The last five are for rays and sweeps.
---@class hitbox.Found
---@field actor hitbox.Actor
---@field role string
---@field part integer
---@field time number
---@field x number
---@field y number
---@field normal_x number
---@field normal_y number

shared.found = FOUND

---@return hitbox.Found[]
function shared.read_found(world)
    local list = {}
    for i = 1, tonumber(SIZE[0]) do
        local it = FOUND.items[i - 1]
        list[i] = {
            actor = actor_at(world, it), role = ffi.string(it.role), part = it.part + 1, time = it.time,
            x = it.point.x, y = it.point.y, normal_x = it.normal.x, normal_y = it.normal.y,
        }
    end
    return list
end

---@return boolean
function Actor:exists() return C.hb_actor_exists(enter(self)) end

local function options_of(self)
    local world, handle = enter(self)
    check(C.hb_actor_get(world, handle, OPTIONS, ERROR))
    return OPTIONS
end

---@return number x, number y
function Actor:position()
    local at = options_of(self).at
    return at.x, at.y
end

---Its kind, and all the options that World:add takes.
---@return hitbox.ActorOptions|{ kind: string }
function Actor:get()
    local it = options_of(self)
    return {
        kind = ffi.string(it.kind), frame = it.frame + 1, team = it.team, user = tonumber(it.user),
        pose = { angle = it.pose.angle, scale = it.pose.scale, flip_x = it.pose.flip_x, flip_y = it.pose.flip_y },
        sweep = it.sweep, turn = it.turn, disabled = it.disabled, stretch = { it.stretch.x, it.stretch.y },
    }
end

---Changes the options that are given, and leaves the rest.
---@param changes hitbox.ActorOptions|{ kind?: string }
function Actor:set(changes)
    local options = options_of(self)
    for key, value in pairs(changes) do
        options[key] = shared.actor_keys[key] and shared.actor_keys[key](value) or value
    end
    local world, handle = enter(self)
    check(C.hb_actor_set(world, handle, options, ERROR))
end

---If it sweeps, it is tested along the way.
---@param x number
---@param y number
function Actor:set_position(x, y)
    local world, handle = enter(self)
    check(C.hb_actor_set_position_xy(world, handle, number(x), number(y), ERROR))
end

---Moves it without sweeping.
---@param x number
---@param y number
function Actor:teleport(x, y)
    local world, handle = enter(self)
    check(C.hb_actor_teleport_xy(world, handle, number(x), number(y), ERROR))
end

---@param frame integer
function Actor:set_frame(frame)
    local world, handle = enter(self)
    check(C.hb_actor_set_frame(world, handle, integer(frame) - 1, ERROR))
end

---@param angle number In degrees, clockwise: math.deg of LÖVE's angle.
---@param flip_x? boolean
---@param flip_y? boolean
---@param scale? number
function Actor:set_pose(angle, flip_x, flip_y, scale)
    local world, handle = enter(self)
    HANDLE[0], POSE.angle, POSE.scale = handle, number(angle), number(scale or 1)
    POSE.flip_x, POSE.flip_y = flip_x or false, flip_y or false
    check(C.hb_actor_set_poses(world, HANDLE, nil, POSE, 1, ERROR))
end

---@param x number
---@param y number
function Actor:set_stretch(x, y)
    local world, handle = enter(self)
    check(C.hb_actor_set_stretch(world, handle, number(x), number(y), ERROR))
end

---Parts of its own, in place of its frame's. Nil goes back to those.
---@param parts? hitbox.Part[]
function Actor:set_parts(parts)
    local count = parts and #parts or 0
    PARTS.grow(count)
    for i = 1, count do shared.write_part(PARTS.items[i - 1], (parts or {})[i]) end
    local world, handle = enter(self)
    check(C.hb_actor_set_parts(world, handle, parts and PARTS.items, count, ERROR))
end

---Switches one role off or on, or with no role the whole actor.
---@param enabled boolean
---@param role? string
function Actor:enable(enabled, role)
    local world, handle = enter(self)
    check(C.hb_actor_enable(world, handle, role and text(role), enabled, ERROR))
end

---@param role? string
---@return boolean
function Actor:is_enabled(role)
    options_of(self)
    local world, handle = enter(self)
    return C.hb_actor_is_enabled(world, handle, role and text(role))
end

---Where a named point of its frame is in the world, or with no name its origin.
---@param name? string
---@return number x, number y
function Actor:point(name)
    local world, handle = enter(self)
    check(C.hb_actor_point(world, handle, name and text(name), POINT, ERROR))
    return POINT.x, POINT.y
end

---Makes it follow another. From then on its position and pose are from that one's.
---@param parent hitbox.Actor
---@param x? number
---@param y? number
function Actor:attach(parent, x, y)
    local world, handle = enter(self)
    check(C.hb_actor_attach(world, handle, handle_in(parent, self.world), number(x or 0), number(y or 0), ERROR))
end

function Actor:detach()
    local world, handle = enter(self)
    check(C.hb_actor_detach(world, handle, ERROR))
end

---@return hitbox.Actor?
function Actor:parent()
    options_of(self)
    HANDLE[0] = C.hb_actor_parent(enter(self))
    return actor_at(self.world, HANDLE)
end

---Starts a new attack: `once` rules forget whom it has hit.
function Actor:rearm()
    local world, handle = enter(self)
    check(C.hb_actor_rearm(world, handle, ERROR))
end

---Its contacts end in the next step.
function Actor:remove()
    local world, handle = enter(self)
    check(C.hb_actor_remove(world, handle, ERROR))
end

---What it would touch if it stood there.
---@param x number
---@param y number
---@param filter? hitbox.Filter
---@return hitbox.Found[]
function Actor:overlap(x, y, filter)
    repeat
        local world, handle = enter(self)
        check(C.hb_actor_overlap_xy(world, handle, number(x), number(y), filter_in(self.world, filter),
            FOUND.items, FOUND.capacity, SIZE, ERROR))
    until not FOUND.grow(tonumber(SIZE[0]))
    return shared.read_found(self.world)
end

---Moves it by its part of this role, sliding along what is solid.
---@param role string
---@param dx number
---@param dy number
---@param options? hitbox.MoveOptions
---@param solid? hitbox.Filter What blocks it. The default is the role "solid".
---@return number x, number y, hitbox.Walked walked
function Actor:walk(role, dx, dy, options, solid)
    local world, handle = enter(self)
    check(C.hb_actor_walk(world, handle, role_in(self.world, role), number(dx), number(dy),
        solid and filter_in(self.world, solid), options and fill(MOVING, options), WALKED, ERROR))
    return shared.read_walked(WALKED, self.world.map, self.world)
end

---Moves a solid or one-way actor, and with it those of role `riders` that ride it or are in its way.
---@param riders string
---@param dx number
---@param dy number
---@param options? hitbox.MoveOptions
---@param solid? hitbox.Filter
---@return { actor: hitbox.Actor, x: number, y: number, riding: boolean, crushed: boolean }[]
function Actor:carry(riders, dx, dy, options, solid)
    local world, handle = enter(self)
    check(C.hb_actor_carry(world, handle, role_in(self.world, riders), number(dx), number(dy),
        solid and filter_in(self.world, solid), options and fill(MOVING, options), PASSENGERS, ERROR))
    local list = {}
    for i = 1, tonumber(PASSENGERS.count) do
        local it = PASSENGERS.items[i - 1]
        list[i] = { actor = actor_at(self.world, it), x = it.at.x, y = it.at.y, riding = it.riding, crushed = it.crushed }
    end
    return list
end
