"""The pens that draw on the ground: scenery, ways, districts and stars."""
