"""What each command does. A handler changes its `Work`, or raises and so changes nothing."""
