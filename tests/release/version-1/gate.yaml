require: [{rate: pass, min: 1}, {count: new_failures, max: 0}]
