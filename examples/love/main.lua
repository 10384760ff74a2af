-- Arrows fly, Space fires, and H shows the hitboxes. Only the ship's cockpit can be hit.
local hb = require "hitbox"

local PLAYER, ENEMY = 1, 2
local SHOT, CRASH = { a = "body", b = "body" }, { a = "body", b = "hurt" }

local boxes = hb.load_table((love.filesystem.read("game.hbx")))
local images, world, things, ship, score, next_rock, shows_boxes = {}, nil, {}, {}, 0, 0, false

local function add(kind, x, y, speed, team)
    local thing = { kind = kind, x = x, y = y, speed = speed, angle = 0 }
    thing.actor = assert(world):add(kind, x, y, { team = team, sweep = kind == "shot" })
    thing.actor.data = thing
    things[#things + 1] = thing
    return thing
end

local function start()
    world, things, score, next_rock = hb.world(boxes, { SHOT, CRASH }), {}, 0, 0.7
    ship = add("ship", 160, 210, 0, PLAYER)
    add("rock", 160, -20, 56, ENEMY)
end

function love.load()
    love.window.setMode(640, 480)
    love.graphics.setDefaultFilter("nearest")
    for _, kind in ipairs { "ship", "shot", "rock" } do images[kind] = love.graphics.newImage("art/" .. kind .. ".png") end
    start()
end

function love.keypressed(key)
    if key == "space" then add("shot", ship.x, ship.y - 12, -500, PLAYER) end
    if key == "h" then shows_boxes = not shows_boxes end
end

function love.update(dt)
    local steering = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
    ship.x = math.max(10, math.min(310, ship.x + 130 * steering * dt))
    next_rock = next_rock - dt
    if next_rock < 0 then
        next_rock = 0.7
        add("rock", love.math.random(20, 300), -20, 56, ENEMY)
    end

    for i = #things, 1, -1 do
        local thing = things[i]
        thing.y = thing.y + thing.speed * dt
        if thing.kind == "rock" then thing.angle = thing.angle + 60 * dt end
        thing.actor:set_position(thing.x, thing.y)
        thing.actor:set_pose(thing.angle)
        if thing.spent or math.abs(thing.y - 120) > 150 then table.remove(things, i).actor:remove() end
    end

    for _, event in ipairs(assert(world):step()) do
        local a, b = event.a.actor.data, event.b.actor.data
        if event.type == "begin" and event.rule == CRASH then return start() end
        if event.type == "begin" and a ~= ship and b ~= ship then
            a.spent, b.spent, score = true, true, score + 1
            love.window.setTitle("Score " .. score)
        end
    end
end

function love.draw()
    love.graphics.scale(2)
    for _, thing in ipairs(things) do
        local image = images[thing.kind]
        local x, y = math.floor(image:getWidth() / 2), math.floor(image:getHeight() / 2)
        love.graphics.draw(image, math.floor(thing.x), math.floor(thing.y), math.rad(thing.angle), 1, 1, x, y)
    end
    if shows_boxes then assert(world):draw() end
    love.graphics.print("Score " .. score, 4, 4)
end
