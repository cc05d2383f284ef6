"""The words that only the glossary rulebook uses."""
