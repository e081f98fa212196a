local hold = redis.call('HGET', holds, ARGV[1])
if hold and redis.call('EXISTS', state) == 1 then give_back(ARGV[1], hold) end
return 'OK'
