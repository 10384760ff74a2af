---@class hitbox.Part
---@field role string
---@field shape hitbox.Shape
---@field name? string
---@field data? hitbox.Data

---@class hitbox.Frame
---@field parts hitbox.Part[]
---@field width? integer
---@field height? integer
---@field origin? number[]
---@field ms? number
---@field name? string
---@field data? hitbox.Data

---@class hitbox.Clip
---@field frames integer[]
---@field loop? integer The place in `frames` to go back to. Without it the clip plays once.
---@field data? hitbox.Data

---@class hitbox.Kind
---@field frames hitbox.Frame[]
---@field clips? table<string, hitbox.Clip>
---@field data? hitbox.Data

---A game's hitboxes: kinds have frames, and frames have parts. It never changes.
---@class hitbox.Table: hitbox.Object
---@field kinds string[]
---@field roles string[]
local Table = class("Table")
Table.release = release_object

local OUT, PLAYHEAD = new("hb_table *[1]"), new("hb_playhead")

---@return hitbox.Table
local function adopt()
    local kinds, roles = {}, {}
    for i = 1, C.hb_table_kind_count(OUT[0]) do kinds[i] = ffi.string(C.hb_table_kind(OUT[0], i - 1).name) end
    for i = 1, C.hb_table_role_count(OUT[0]) do roles[i] = ffi.string(C.hb_table_role(OUT[0], i - 1)) end
    return own({ kinds = kinds, roles = roles }, Table, OUT, C.hb_table_destroy)
end

local function write_label(struct, thing)
    struct.name = thing.name
    write_data(struct.data, thing.data)
end

---@param kind hitbox.Kind
local function write_kind(struct, labels, kind)
    struct.frames, struct.frame_count = array_of("hb_frame", kind.frames, function(frame, given)
        frame.parts, frame.part_count = array_of("hb_part", given.parts, shared.write_part)
        frame.width, frame.height, frame.ms = given.width or 0, given.height or 0, given.ms or 0
        frame.origin = given.origin or { 0, 0 }
    end)
    labels.frames = array_of("hb_frame_labels", kind.frames, function(frame, given)
        write_label(frame.frame, given)
        frame.parts = array_of("hb_label", given.parts, write_label)
    end)
    local names = sorted_keys(kind.clips)
    struct.clips, struct.clip_count = array_of("hb_clip", names, function(clip, name)
        local given = kind.clips[name]
        local frames = new("int[?]", #given.frames)
        kept[#kept + 1] = frames
        for i, frame in ipairs(given.frames) do frames[i - 1] = integer(frame) - 1 end
        clip.name, clip.frames, clip.frame_count = name, frames, #given.frames
        clip.loops, clip.loop_start = given.loop ~= nil, integer(given.loop or 1) - 1
    end)
    labels.clips = array_of("hb_data", names, function(data, name) write_data(data, kind.clips[name].data) end)
    write_data(labels.data, kind.data)
end

---Kinds are numbered in the order of their names.
---@param kinds table<string, hitbox.Kind|hitbox.Part[]> A list of parts is a kind with one frame.
function hb.table(kinds)
    local names = sorted_keys(kinds)
    local structs, labels = new("hb_kind[?]", #names), new("hb_kind_labels[?]", #names)
    kept = { kinds, labels }
    for i, name in ipairs(names) do
        local kind = kinds[name]
        structs[i - 1].name = name
        write_kind(structs[i - 1], labels[i - 1], kind.frames and kind or { frames = { { parts = kind } } })
    end
    local status = C.hb_table_create(structs, #names, new("hb_table_options", { labels = labels }), OUT, ERROR)
    kept = {}
    check(status)
    return adopt()
end

---@param bytes string What `hitbox bake -o game.hbx` writes.
function hb.load_table(bytes)
    check(C.hb_table_load(text(bytes), #bytes, nil, OUT, ERROR))
    return adopt()
end

function Table:save() return saved(C.hb_table_save, self, "Table") end

local function number_of(self, kind)
    local found = C.hb_table_find_kind(pointer_of(self, "Table"), text(kind))
    if found < 0 then fail('the table has no kind "%s"', kind) end
    return found
end

local function read_frame(struct, labels)
    local parts = {}
    for i = 1, struct.part_count do
        local part, label = struct.parts[i - 1], labels.parts[i - 1]
        parts[i] = {
            role = ffi.string(part.role), shape = shared.read_shape(part.shape),
            name = ffi.string(label.name), data = read_data(label.data),
        }
    end
    return {
        parts = parts, width = struct.width, height = struct.height, origin = { struct.origin.x, struct.origin.y },
        ms = struct.ms, name = ffi.string(labels.frame.name), data = read_data(labels.frame.data),
    }
end

---A copy of a kind's frames, clips and data, as hb.table takes them.
---@param name string
---@return hitbox.Kind
function Table:kind(name)
    local pointer, found = pointer_of(self, "Table"), number_of(self, name)
    local struct, labels = C.hb_table_kind(pointer, found), C.hb_table_labels(pointer, found)
    local kind = { frames = {}, clips = {}, data = read_data(labels.data) }
    for i = 1, struct.frame_count do kind.frames[i] = read_frame(struct.frames[i - 1], labels.frames[i - 1]) end
    for i = 0, struct.clip_count - 1 do
        local clip, frames = struct.clips[i], {}
        for j = 1, clip.frame_count do frames[j] = clip.frames[j - 1] + 1 end
        local loop = clip.loops and clip.loop_start + 1 or nil
        kind.clips[ffi.string(clip.name)] = { frames = frames, loop = loop, data = read_data(labels.clips[i]) }
    end
    pointer_of(self, "Table") -- Keeps it from being collected while it is read.
    return kind
end

---Where a clip is, this many ticks after it starts.
---@param kind string
---@param clip string
---@param tick integer
---@param ticks_per_second? integer The default is 60.
---@return integer frame, integer step, boolean finished
function Table:play(kind, clip, tick, ticks_per_second)
    local pointer, owner = pointer_of(self, "Table"), number_of(self, kind)
    local playing = C.hb_table_find_clip(pointer, owner, text(clip))
    if not C.hb_table_play(pointer, owner, playing, integer(tick), integer(ticks_per_second or 60), PLAYHEAD) then
        fail('"%s" has no clip "%s", or the rate is below 1', kind, clip)
    end
    return PLAYHEAD.frame + 1, PLAYHEAD.step + 1, PLAYHEAD.finished
end

---The frame that a clip shows this long after it starts.
---@param kind string
---@param clip string
---@param ms number
---@return integer
function Table:clip_frame(kind, clip, ms)
    local pointer, owner = pointer_of(self, "Table"), number_of(self, kind)
    local frame = C.hb_table_clip_frame(pointer, owner, C.hb_table_find_clip(pointer, owner, text(clip)), number(ms))
    if frame < 0 then fail('"%s" has no clip "%s", or the time is too late', kind, clip) end
    return frame + 1
end
