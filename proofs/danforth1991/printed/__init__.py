"""What the report prints, exactly as our copy has it, and our own tables read back."""
