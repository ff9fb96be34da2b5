"""The play page: the map, the headline, the card, the dice and the lists."""
