stop-time = the time limit was reached
stop-memory = the memory limit was reached
stop-cancelled = interrupted
