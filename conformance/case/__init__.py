"""What a case is: calls on named values. It has one codec and one text form, and knows no oracle."""
