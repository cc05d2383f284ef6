"""Who may do what in a channel, worked out as Discord does."""

from collections.abc import Collection, Mapping, Sequence
from enum import IntFlag
from typing import Any


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    ADD_REACTIONS = 1 << 6
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    READ_MESSAGE_HISTORY = 1 << 16
    MANAGE_ROLES = 1 << 28
    CREATE_PUBLIC_THREADS = 1 << 35
    CREATE_PRIVATE_THREADS = 1 << 36
    SEND_MESSAGES_IN_THREADS = 1 << 38


READ = Permission.VIEW_CHANNEL | Permission.READ_MESSAGE_HISTORY
SPEAK = Permission.SEND_MESSAGES | Permission.ADD_REACTIONS
THREADS = (
    Permission.CREATE_PUBLIC_THREADS
    | Permission.CREATE_PRIVATE_THREADS
    | Permission.SEND_MESSAGES_IN_THREADS
)
"""Denying `SEND_MESSAGES` leaves these as they were."""
# A bot can grant or deny only what it holds itself.
NEEDED = READ | SPEAK | Permission.MANAGE_ROLES


def held(
    channel: Mapping[str, Any],
    guild_roles: Sequence[Mapping[str, Any]],
    roles: Collection[str] = (),
    user: str | None = None,
) -> Permission:
    """What a member with these roles holds. By default, one with no role at all."""
    everyone = channel["guild_id"]
    bits = 0
    for role in guild_roles:
        if role["id"] == everyone or role["id"] in roles:
            bits |= int(role["permissions"])
    if bits & Permission.ADMINISTRATOR:
        return NEEDED | THREADS
    for owners in ([everyone], roles, [user]):
        allow = deny = 0
        for overwrite in channel["permission_overwrites"]:
            if overwrite["id"] in owners:
                allow |= int(overwrite["allow"])
                deny |= int(overwrite["deny"])
        bits = bits & ~deny | allow
    return Permission(bits & (NEEDED | THREADS))


def in_words(permissions: Permission) -> str:
    """As Discord's settings name them."""
    return ", ".join(str(each.name).replace("_", " ").title() for each in permissions)
