local quantity, taken, hold_life = tonumber(ARGV[2]), tonumber(ARGV[6]), tonumber(ARGV[7])
-- These holds have become orders, and MySQL's count includes them.
for i = 8, #ARGV do redis.call('HDEL', holds, ARGV[i]) end
local held, now, all = 0, redis_now(), redis.call('HGETALL', holds)
for i = 1, #all, 2 do
    local units, since = parse(all[i + 1])
    if math.abs(now - since) > hold_life then give_back(all[i], all[i + 1]) else held = held + units end
end
redis.call('HSET', state, 'version', ARGV[1], 'quantity', quantity, 'limit', ARGV[3], 'opens', ARGV[4], 'closes', ARGV[5],
    'taken', taken, 'left', quantity - taken - held)
-- Counters that nobody reconciles any more vanish, and MySQL then decides alone.
for _, name in ipairs(KEYS) do redis.call('PEXPIRE', name, 30000) end
return 'OK'
