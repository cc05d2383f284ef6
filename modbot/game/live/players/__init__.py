"""Who plays: sign-ups, seats, activity and private chats."""
