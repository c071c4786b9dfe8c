/** Control flow in imperative programs: flow graphs, the call graph, the faults that they show, and SSA form. */
package ropewalk.flow;
