server.shutdown: immediate
