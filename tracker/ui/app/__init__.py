"""The window, its menus, start-up and recovery."""
