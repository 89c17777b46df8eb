"""What someone could do now. It proposes actions, and never applies them."""
