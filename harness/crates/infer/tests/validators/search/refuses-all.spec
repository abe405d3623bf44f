# RefusesAll { line: 7 }
