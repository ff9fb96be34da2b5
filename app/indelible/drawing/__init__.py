"""Works out what the map looks like, as plain geometry. It uses no Qt."""
