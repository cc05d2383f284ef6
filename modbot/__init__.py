"""Hosts games of forum Mafia unattended. The command line is the public interface."""
