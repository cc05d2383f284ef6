"""Reading a site: threads, chats and the inbox."""
