"""What a server and its clients both need to reach each other."""
