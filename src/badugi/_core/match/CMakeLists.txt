extension(hands)
extension(luck)
