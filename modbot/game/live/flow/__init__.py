"""How a game moves on: its opening, phases, deadlines and rulings."""
