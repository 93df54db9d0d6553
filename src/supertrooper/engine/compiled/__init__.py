"""What is made once and shared by games: cards as bit masks and instructions, and ready-made options."""
