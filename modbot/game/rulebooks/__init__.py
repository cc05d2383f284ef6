"""The few mechanics that data cannot say."""
