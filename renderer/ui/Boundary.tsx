import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '#common/base/errors';
import { Button } from './Button';
import { Empty } from './Empty';

interface Props {
  children: ReactNode;
  /** For what has no place on the page in which to say so. */
  onFailure?: (problem: string) => void;
}

/** One view that cannot be drawn must not take the window with it. */
export class Boundary extends Component<Props, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onFailure?.(messageOf(error));
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    if (this.props.onFailure) return null;
    const again = <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="This could not be drawn" action={again}>
        {this.state.problem}
      </Empty>
    );
  }
}
