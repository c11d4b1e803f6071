"""Tables, shoes, rounds, bets and seats, as play writes them."""
