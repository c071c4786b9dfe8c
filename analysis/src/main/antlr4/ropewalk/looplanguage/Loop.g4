// The loop language: symbols, arrays, counted loops, choices and assignments.
grammar Loop;

file : statement* EOF ;

statement
    : 'symbol' NAME (',' NAME)* ';'                                                             # symbols
    | 'array' place (',' place)* ';'                                                            # arrays
    | 'scalar' scalar (',' scalar)* ';'                                                         # scalars
    | 'for' '(' 'index' NAME ':' first=expression way=('to' | 'downto') last=expression
      ('step' stride=expression)? ')' statement                                                 # count
    | 'if' '(' expression ')' then=statement ('else' otherwise=statement)?                      # choice
    | '{' statement* '}'                                                                        # block
    | place operator=('=' | '+=' | '-=' | '*=' | '/=') expression ';'                           # assignment
    ;

scalar : NAME ('=' expression)? ;

place : NAME ('[' expression (',' expression)* ']')* ;

expression
    : (WHOLE | REAL)                                                    # number
    | NAME '(' expression (',' expression)* ')'                         # call
    | place                                                             # read
    | '(' expression ')'                                                # group
    | operator=('+' | '-' | '!') expression                             # unary
    | expression operator=('*' | '/' | '%') expression                  # binary
    | expression operator=('+' | '-') expression                        # binary
    | expression operator=('<' | '<=' | '>' | '>=') expression          # binary
    | expression operator=('==' | '!=') expression                      # binary
    | expression operator='&&' expression                               # binary
    | expression operator='||' expression                               # binary
    | <assoc=right> expression '?' expression ':' expression            # conditional
    ;

NAME : [a-zA-Z_] [a-zA-Z_0-9]* ;
WHOLE : [0-9]+ ;
REAL : ([0-9]+ '.' [0-9]* | '.' [0-9]+) EXPONENT? | [0-9]+ EXPONENT ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN) ;
UNCLOSED_COMMENT : '/*' ;
BLANK : [ \t\r\n\f\uFEFF]+ -> skip ;
STRAY : . ;

fragment EXPONENT : [eE] [+-]? [0-9]+ ;
