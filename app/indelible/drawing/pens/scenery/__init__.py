"""The second edition of the pens that draw on the ground: scenery, ways, districts and stars."""
