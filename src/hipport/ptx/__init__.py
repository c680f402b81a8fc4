"""Reads inline PTX and translates it to C++, by the tables of instructions that rules supply."""
