"""What a rulebook is made of. Each folder here is a book, and `shelf` finds them."""
