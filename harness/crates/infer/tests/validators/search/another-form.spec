code: string("A-Z", 2)
