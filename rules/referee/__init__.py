"""What a reading of the paper means: rulings and a verdict on one sheet, or the turns of a battle."""
