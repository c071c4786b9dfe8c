/** What the readers of users' files share: running a parser safely, searching its tree, typing operations, and TOML. */
package ropewalk.parsing;
