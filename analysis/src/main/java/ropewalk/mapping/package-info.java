/** From virtual processors to ranks: templates, grids, and block and cyclic mappings. */
package ropewalk.mapping;
