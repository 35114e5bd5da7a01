"""Many tables at once: the `deck` and the `rules` of one, and `tables` for an array of them."""
