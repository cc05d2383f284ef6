"""The running bot: it reads sites, lets each game decide, and delivers what they say."""
