
local ffi = require "ffi"
local setmetatable, tonumber, type = setmetatable, tonumber, type -- The JIT looks up a global each time.
if not pcall(ffi.typeof, "hb_shape") then ffi.cdef(DECLARATIONS) end

---Finds the shared library beside this file, beside a fused LÖVE game, or on the system's path.
local function load_library()
    local file = ({ Windows = "libhitbox.dll", OSX = "libhitbox.dylib" })[ffi.os] or "libhitbox.so"
    local source = debug.getinfo(1, "S").source:sub(2)
    local folder = source:match("^.*[/\\]") or "./"
    local places = { folder .. file, "hitbox", "libhitbox.so.1" }
    if love and love.filesystem then
        table.insert(places, 1, love.filesystem.getSource() .. "/" .. folder .. file)
        table.insert(places, 2, love.filesystem.getSourceBaseDirectory() .. "/" .. file)
    end
    for _, place in ipairs(places) do
        local found, library = pcall(ffi.load, place)
        if found then return library end
    end
    error(("hitbox: cannot find %s; put it beside %s"):format(file, source), 0)
end

---@type any
local C = load_library()
---@type fun(type: string|ffi.ctype*, ...: any): any
local new = ffi.new

---Frames, parts, layers and bullets count from 1. Errors are raised, and change nothing.
---@class hitbox
local hb = { version = ffi.string(C.hb_version()) }

-- Add these to a map's cell to flip its tile.
hb.FLIP_X, hb.FLIP_Y, hb.TRANSPOSE = CELL_FLIP_X, CELL_FLIP_Y, CELL_TRANSPOSE

---@param version string
local function release_of(version)
    local major, minor = version:match("^(%d+)%.(%d+)")
    return 1000 * major + minor
end

if release_of(hb.version) < release_of(VERSION) then
    error(("hitbox: the shared library is %s, and this file needs %s"):format(hb.version, VERSION), 0)
end

---@alias hitbox.Data table<string, number|string|boolean>

local ERROR, SIZE = new("hb_error"), new("size_t[1]")

---Blames the game's line, and not one of this file's.
---@param format string
local function fail(format, ...)
    local level, own = 2, debug.getinfo(1, "S").source
    while (debug.getinfo(level, "S") or {}).source == own do level = level + 1 end
    error("hitbox: " .. format:format(...), level)
end

---@param status integer
local function check(status)
    if status ~= 0 then fail("%s", ffi.string(ERROR.message)) end
end

---@param value number
---@return number
local function number(value)
    if type(value) ~= "number" or value ~= value then fail("expected a number, got %s", tostring(value)) end
    return value
end

---@param value integer
---@return integer
local function integer(value)
    if number(value) % 1 ~= 0 or math.abs(value) >= 2 ^ 31 then fail("expected a whole number, got %s", value) end
    return value
end

---@param value string
---@return string
local function text(value)
    if type(value) ~= "string" then fail("expected a string, got %s", tostring(value)) end
    return value
end

---@param name string
---@return any
local function class(name)
    local methods = { _class = name }
    methods.__index = methods
    return methods
end

---@param value any
---@param name string
---@return any
local function expect(value, name)
    if type(value) ~= "table" or value._class ~= name then fail("expected a %s, got %s", name, tostring(value)) end
    return value
end

---Copies a table of options into a zeroed struct. The FFI refuses an unknown key or a wrong type.
---@param struct any
---@param options? table
---@param special? table<string, fun(value: any, context: any): any> Converts the values of some keys.
local function fill(struct, options, special, context)
    ffi.fill(struct, ffi.sizeof(struct) --[[@as integer]])
    if options == nil then return struct end
    for key, value in pairs(options) do
        if special and special[key] then value = special[key](value, context) end
        struct[key] = value
    end
    return struct
end

-- The collector may finalise objects in any order. So what the library borrows is counted, and is
-- destroyed only after all that borrows it.

---@alias hitbox.Resource { pointer: any, destroy: function, users: integer, borrowed: hitbox.Resource[] }

---@param resource hitbox.Resource
local function release(resource)
    resource.users = resource.users - 1
    if resource.users > 0 then return end
    resource.destroy(resource.pointer)
    for _, other in pairs(resource.borrowed) do release(other) end
end

---@class hitbox.Object
---@field package _resource hitbox.Resource?
---@field package _guard any
---@field package _class string

---Frees it now, and not whenever the collector does. Whatever uses it keeps working.
---@param self hitbox.Object
local function release_object(self)
    local resource = self._resource
    if not resource then return end
    ffi.gc(self._guard, nil --[[@as function]])
    self._resource, self[self._class] = nil, nil
    release(resource)
end

---Makes `object` the owner of what a call has put in `out`.
local function own(object, methods, out, destroy)
    local resource = { pointer = out[0], destroy = destroy, users = 1, borrowed = {} }
    -- Under its class's name, so that one look-up finds the pointer and checks the class.
    object._resource, object[methods._class] = resource, resource.pointer
    object._guard = ffi.gc(new("char[1]"), function() release(resource) end)
    return setmetatable(object, methods)
end

---@param object any
---@param name string
---@return any
local function pointer_of(object, name)
    local pointer = type(object) == "table" and object[name]
    if type(pointer) ~= "cdata" then fail("this %s has been released", expect(object, name)._class) end
    return pointer
end

---Has `object` borrow `other`, or nil, in place of what it had under that key.
local function borrow(object, key, other)
    local borrowed = object._resource.borrowed
    local old = borrowed[key]
    borrowed[key] = other and other._resource
    if other then other._resource.users = other._resource.users + 1 end
    if old then release(old) end
end

---@return string
local function saved(save, object, name)
    check(save(pointer_of(object, name), nil, 0, SIZE, ERROR))
    local buffer = new("char[?]", SIZE[0])
    check(save(pointer_of(object, name), buffer, SIZE[0], SIZE, ERROR))
    return ffi.string(buffer, SIZE[0])
end

---Holds whatever a C description points to, until the call that reads it has returned.
---@type any[]
local kept = {}

---An array of C structs, each filled from an item.
---@param write fun(struct: any, item: any)
local function array_of(c_type, items, write)
    local array = new(c_type .. "[?]", #items)
    kept[#kept + 1] = array
    for i, item in ipairs(items) do write(array[i - 1], item) end
    return array, #items
end

---The keys of a table in order, so that the numbers they get are the same on every machine.
local function sorted_keys(map)
    local keys = {}
    for key in pairs(map or {}) do keys[#keys + 1] = text(key) end
    table.sort(keys)
    return keys
end

---@param data? hitbox.Data
local function write_data(struct, data)
    struct.properties, struct.count = array_of("hb_property", sorted_keys(data), function(property, key)
        local value = (data or {})[key]
        property.key = key
        if type(value) == "string" then
            property.type, property.text = C.HB_PROPERTY_TEXT, value
        elseif type(value) == "boolean" then
            property.type, property.number = C.HB_PROPERTY_BOOL, value and 1 or 0
        else
            property.number = number(value --[[@as number]])
        end
    end)
end

---@return hitbox.Data
local function read_data(struct)
    local data = {}
    for i = 0, struct.count - 1 do
        local property = struct.properties[i]
        local value = property.number
        if property.type == C.HB_PROPERTY_TEXT then value = ffi.string(property.text) end
        if property.type == C.HB_PROPERTY_BOOL then value = value ~= 0 end
        data[ffi.string(property.key)] = value
    end
    return data
end

---Room for a list of answers, which grows when one does not fit.
local function answers_of(c_type)
    local room = { items = new(c_type .. "[?]", 64), capacity = 64 }
    ---Returns whether to ask again.
    function room.grow(total)
        if total <= room.capacity then return false end
        room.items, room.capacity = new(c_type .. "[?]", 2 * total), 2 * total
        return true
    end
    return room
end

---What the parts below share with later ones.
---@type table<string, any>
local shared = {}
