"""Players, their accounts and their chat."""
