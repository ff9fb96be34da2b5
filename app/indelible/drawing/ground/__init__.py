"""The ground: what is sea, land, realm or wood, worked out from all the terrain on a map at one moment."""
