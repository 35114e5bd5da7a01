extension(coarse)
extension(counting)
extension(seen)
