-- The start of every sale script. A hold is "units milliseconds customer", under its purchase key.
local state, holds, buyers = KEYS[1], KEYS[2], KEYS[3]

local function redis_now()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function parse(hold)
    local units, since, customer = string.match(hold, '^(%d+) (%d+) (.*)$')
    return tonumber(units), tonumber(since), customer
end

local function give_back(key, hold)
    local units, _, customer = parse(hold)
    redis.call('HDEL', holds, key)
    redis.call('HINCRBY', buyers, customer, -units)
    redis.call('HINCRBY', state, 'left', units)
end
