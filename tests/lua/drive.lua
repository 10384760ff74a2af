-- Plays the example in LÖVE: it fires until it scores, and then looks for the boxes.
require "example"
local hb = require "hitbox"

local function picture()
    local canvas = love.graphics.newCanvas(640, 480)
    love.graphics.push("all")
    canvas:renderTo(love.draw)
    love.graphics.pop()
    return canvas:newImageData()
end

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

function love.run()
    love.load()
    local ship = love.image.newImageData("art/ship.png")
    local baked = hb.load_table((love.filesystem.read("game.hbx")))
    assert(hb.mask(ship):area() == baked:kind("ship").frames[1].parts[1].shape.mask:area())
    for tick = 1, 200 do
        if tick % 40 == 0 then love.keypressed("space") end
        love.update(1 / 60)
    end
    assert(love.window.getTitle():match("^Score [1-9]"), "nothing was shot")

    local plain = picture()
    love.keypressed("h")
    local shaded = picture()
    assert(plain:getPixel(320, 420) ~= shaded:getPixel(320, 420), "the ship is not shaded")
    assert(plain:getPixel(290, 390) == shaded:getPixel(290, 390), "the ship's empty corner is shaded")
    if os.getenv("HITBOX_SHOTS") then
        assert(io.open(os.getenv("HITBOX_SHOTS") .. "/love.png", "wb")):write(shaded:encode("png"):getString())
    end
    print("scored, and drew the boxes")
    return function() return 0 end
end
