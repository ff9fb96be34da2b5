"""The widgets. They show a table and send commands, and own no game state."""
