"""The build guide, and the code that draws its tables and pictures."""
