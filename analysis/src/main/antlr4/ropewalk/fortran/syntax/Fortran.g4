// What follows a statement's keyword. Fortran reserves no words and may ignore blanks, so the keyword is cut off first;
// the text here has no blanks and is in lower case, outside its strings.
grammar Fortran;

@lexer::members {
/** Whether the dot just read begins an operator, as in 1.eq.n. */
private boolean beforeOperator() {
    int ahead = 1;
    while (_input.LA(ahead) >= 'a' && _input.LA(ahead) <= 'z') {
        ahead++;
    }
    return ahead > 1 && _input.LA(ahead) == '.';
}
}

single : expression EOF ;

list : items? EOF ;

items : item (',' item)* ;

// An argument, a subscript, a bound, a case, or a part of a loop's control.
item : (NAME '=')? (star | expression range? | range) ;

range : ':' (last=expression | star)? (':' stride=expression)? ;

star : '*' NUMBER? ;

expression
    : NUMBER                                                            # number
    | LOGICAL                                                           # logical
    | STRING                                                            # string
    | BITS                                                              # bits
    | NAME selector*                                                    # designator
    | ('(' '/' items '/' ')' | '[' items? ']')                          # constructor
    | '(' items ')'                                                     # group
    | <assoc=right> expression operator='**' expression                 # binary
    | operator=('+' | '-') expression                                   # unary
    | expression operator=('*' | '/') expression                        # binary
    | expression operator=('+' | '-') expression                        # binary
    | expression operator='//' expression                               # binary
    | expression operator=RELATION expression                           # binary
    | operator='.not.' expression                                       # unary
    | expression operator='.and.' expression                            # binary
    | expression operator='.or.' expression                             # binary
    | expression operator=('.eqv.' | '.neqv.' | '.xor.') expression     # binary
    | operator=DEFINED expression                                       # unary
    | expression operator=DEFINED expression                            # binary
    ;

selector : '(' items? ')' | '%' NAME ;

RELATION : '==' | '/=' | '<' | '<=' | '>' | '>=' | '.' ('eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge') '.' ;
LOGICAL : ('.true.' | '.false.') KIND? ;
DEFINED : '.' [a-z]+ '.' ;
NUMBER : (DIGITS ('.' {!beforeOperator()}? DIGITS?)? | '.' DIGITS) ([edq] [+-]? DIGITS)? KIND? ;
BITS : [boz] STRING ;
STRING : ('\'' ~'\''* '\'')+ | ('"' ~'"'* '"')+ ;
NAME : [a-z] [a-z0-9_$]* ;
STRAY : . ;

fragment DIGITS : [0-9]+ ;
fragment KIND : '_' [a-z0-9_]+ ;
