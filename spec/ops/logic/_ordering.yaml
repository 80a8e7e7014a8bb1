extends: comparison
inplace: null
