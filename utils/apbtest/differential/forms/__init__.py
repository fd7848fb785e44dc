"""Kernels that each vary one idiom, such as a histogram or a scratch array.

A form is a function that declares arrays in a `Kernel` and returns the body.
`driver` plans the calls and prints both sides. Every other module holds the
forms of one family.

No probe weeds out undefined calls, so a form must be defined on every input:
- Arrays of one type may overlap, unless it sets `Kernel.may_overlap` to false.
- What it stores in an array of indices stays below that array's limit.
- What it stores in or adds to a signed integer comes from `Kernel.value`.
- It converts no real to an integer.
"""
