"""One printer for C, Java, C# and JavaScript, in which lists are references. Each language is a `Dialect`."""
