stop-time = истекло отведённое время
stop-memory = исчерпана отведённая память
stop-cancelled = работа прервана
