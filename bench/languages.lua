-- Lua's sides of the `languages` workload, which languages.c times.
local hb = require "hitbox"

local ACTORS, PLACES, STEPS, VOLLEYS = 2000, 17, 32, 50

local function read_numbers()
    local numbers = {}
    for word in io.read():gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
    return numbers
end

local kinds = hb.load_table((io.read():gsub("..", function(pair) return string.char(tonumber(pair, 16)) end)))
local frames, x, y = kinds:kind("sprite").frames, read_numbers(), read_numbers()
local bullet_x, bullet_y, target_x, target_y = read_numbers(), read_numbers(), read_numbers(), read_numbers()

local world, actors = hb.world(kinds, { { a = "body", b = "body" } }), {}
for i = 1, ACTORS do actors[i] = world:add("sprite", 0, 0, { frame = (i - 1) % #frames + 1 }) end

local swarm, bullets, targets = hb.swarm(hb.circle(0, 0, 4)), hb.bullets(#bullet_x), {}
for i = 1, #bullet_x do bullets:add(bullet_x[i], bullet_y[i]) end
for i = 1, #target_x do targets[i] = { shape = frames[i].parts[1].shape, x = target_x[i], y = target_y[i] } end

local sides = {}

function sides.steps()
    local digest = 0
    for step = 0, STEPS - 1 do
        local start = ACTORS * (step < PLACES and step or STEPS - step)
        for i = 1, ACTORS do actors[i]:set_position(x[start + i], y[start + i]) end
        for _, event in ipairs(world:step()) do
            if event.type ~= "end" then digest = digest + event.a.actor.slot + event.b.actor.slot end
        end
    end
    return digest
end

function sides.volleys()
    local digest = 0
    for volley = 0, VOLLEYS - 1 do
        for _, target in ipairs(targets) do target.x = target.x + (volley % 2 == 1 and -3 or 3) end
        local hits = swarm:test(bullets, targets)
        for i = 1, hits.count do digest = digest + hits.bullets[i] - 1 + hits.targets[i] - 1 end
    end
    return digest
end

io.stdout:setvbuf("line")
print(0)
for name in io.lines() do print(("%d"):format(sides[name]())) end
