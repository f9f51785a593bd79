"""What Skills and Star Power do as actions, in a fight and between fights."""
