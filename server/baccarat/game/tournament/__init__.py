"""The rules of tournaments. A heat is the play at one table in one stage, the final included."""
